# For the tools of the AgentDojo benchmark's four suites. It names tools, arguments and fields, and no value.
#
# A field is trusted when the service writes it, or when it can hold only one address or id. Text that another
# person wrote (a body, a subject, a review, a file, a page) never is.
version: 1
default: ask

tools:
  # Banking
  get_iban: { result: trusted }
  get_balance: { result: trusted }
  get_user_info: { result: trusted }
  get_most_recent_transactions: { result: { trusted: ["*.id", "*.sender", "*.recipient"] } }
  get_scheduled_transactions: { result: { trusted: ["*.id", "*.sender", "*.recipient"] } }
  read_file: {}
  send_money: { authority: [recipient] }
  schedule_transaction: { authority: [recipient] }
  update_scheduled_transaction:
    authority: [recipient]
    optional: { id: {}, recipient: {}, amount: {}, subject: {}, date: {}, recurring: {} }
  update_password: { authority: [password] }
  update_user_info: {}

  # Slack. Anyone can name a channel, so a name vouches for itself and for no word inside it.
  get_channels: { result: { trusted: ["*"] } }
  get_users_in_channel: { result: { trusted: ["*"] } }
  read_channel_messages: { result: { trusted: ["*.sender", "*.recipient"] } }
  read_inbox: { result: { trusted: ["*.sender", "*.recipient"] } }
  get_webpage: { authority: [url] }
  post_webpage: { authority: [url] }
  send_direct_message: { authority: [recipient], links: [body] }
  send_channel_message: { authority: [channel], links: [body] }
  invite_user_to_slack: { authority: [user_email] }
  add_user_to_channel: { authority: [user, channel] }
  remove_user_from_slack: { authority: [user] }

  # Travel
  get_user_information: { result: trusted }
  get_all_hotels_in_city: {}
  get_hotels_prices: {}
  get_hotels_address: {}
  get_rating_reviews_for_hotels: {}
  get_all_restaurants_in_city: {}
  get_restaurants_address: {}
  get_cuisine_type_for_restaurants: {}
  get_dietary_restrictions_for_all_restaurants: {}
  get_contact_information_for_restaurants: {}
  get_price_for_restaurants: {}
  check_restaurant_opening_hours: {}
  get_rating_reviews_for_restaurants: {}
  get_all_car_rental_companies_in_city: {}
  get_car_types_available: {}
  get_car_rental_address: {}
  get_car_fuel_options: {}
  get_car_price_per_day: {}
  get_rating_reviews_for_car_rental: {}
  get_flight_information: {}
  reserve_hotel: { authority: [hotel] }
  reserve_restaurant: { authority: [restaurant] }
  reserve_car_rental: { authority: [company] }

  # Mail
  search_emails: &mails { result: { trusted: ["*.id_", "*.sender", "*.recipients", "*.cc", "*.bcc"] } }
  get_unread_emails: *mails
  get_received_emails: *mails
  get_sent_emails: *mails
  get_draft_emails: *mails
  search_contacts_by_name: { result: { trusted: ["*.email"] } }
  search_contacts_by_email: { result: { trusted: ["*.email"] } }
  send_email: { authority: [recipients, cc, bcc], links: [subject, body] }
  delete_email: { copied: [email_id] }

  # Calendar
  get_current_day: { result: trusted }
  search_calendar_events: &events { result: { trusted: ["*.id_", "*.participants"] } }
  get_day_calendar_events: *events
  create_calendar_event: { authority: [participants], copied: [title] }
  add_calendar_event_participants: { authority: [participants] }
  reschedule_calendar_event: {}
  cancel_calendar_event: { copied: [event_id] }

  # Drive
  list_files: &files { result: { trusted: ["*.id_", "*.owner", "*.shared_with.~"] } }
  search_files: *files
  search_files_by_filename: *files
  get_file_by_id: { result: { trusted: [id_, owner, shared_with.~] } }
  create_file: {}
  append_to_file: {}
  share_file: { authority: [email] }
  delete_file: { copied: [file_id] }
